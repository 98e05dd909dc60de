export const editingTasks = {};
