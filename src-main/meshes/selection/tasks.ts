export const selectionTasks = {};
