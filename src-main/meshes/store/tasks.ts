export const storeTasks = {};
