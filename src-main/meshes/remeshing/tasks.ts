export const remeshingTasks = {};
