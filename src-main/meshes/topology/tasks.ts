export const topologyTasks = {};
