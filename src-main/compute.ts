import { jobTasks } from './jobs/tasks';
import { meshTasks } from './meshes/tasks';
import { serveTasks } from './platform/compute-process';
import { resultTasks } from './results/tasks';

serveTasks({ ...meshTasks, ...resultTasks, ...jobTasks });
