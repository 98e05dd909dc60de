export const cadTasks = {};
