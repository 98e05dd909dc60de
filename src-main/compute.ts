import { fileTasks } from './platform/file-tasks';
import { meshTasks } from './meshes/tasks';
import { serveTasks } from './platform/compute-process';
import { resultTasks } from './results/tasks';
import { sessionTasks } from './sessions/tasks';

serveTasks({ ...meshTasks, ...resultTasks, ...fileTasks, ...sessionTasks });
