import { templateTasks } from './cases/templates/tasks';
import { validationTasks } from './cases/validation/tasks';
import { coupledTasks } from './cases/coupled/tasks';
import { logTasks } from './jobs/convergence-log';
import { diskTasks } from './jobs/reproduce/disk-use';
import { samplingTasks } from './results/sampling/tasks';
import { fileTasks } from './platform/file-tasks';
import { conditionTasks } from './cases/conditions/tasks';
import { cadTasks } from './meshes/cad/tasks';
import { editingTasks } from './meshes/editing/tasks';
import { formatTasks } from './meshes/formats/tasks';
import { remeshingTasks } from './meshes/remeshing/tasks';
import { selectionTasks } from './meshes/selection/tasks';
import { storeTasks } from './meshes/store/tasks';
import { topologyTasks } from './meshes/topology/tasks';
import { meshTasks } from './meshes/tasks';
import { pictureTasks } from './pictures/tasks';
import { serveTasks } from './platform/compute-process';
import { filterTasks } from './results/filters/tasks';
import { derivedTasks } from './results/derived/tasks';
import { integralTasks } from './results/integrals/tasks';
import { modeTasks } from './results/modes/tasks';
import { resultTasks } from './results/tasks';
import { physicsTasks } from './cases/physics/tasks';
import { designTasks } from './sessions/design/tasks';
import { sessionTasks } from './sessions/tasks';
import { meshStudyTasks } from './studies/mesh/tasks';

serveTasks({
  ...meshTasks,
  ...conditionTasks,
  ...cadTasks,
  ...coupledTasks,
  ...editingTasks,
  ...formatTasks,
  ...remeshingTasks,
  ...selectionTasks,
  ...storeTasks,
  ...templateTasks,
  ...topologyTasks,
  ...validationTasks,
  ...resultTasks,
  ...derivedTasks,
  ...filterTasks,
  ...integralTasks,
  ...modeTasks,
  ...pictureTasks,
  ...samplingTasks,
  ...logTasks,
  ...diskTasks,
  ...fileTasks,
  ...sessionTasks,
  ...designTasks,
  ...physicsTasks,
  ...meshStudyTasks,
});
