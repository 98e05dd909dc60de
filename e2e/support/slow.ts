/** The end of a title, for those rows of a table that are left to `npm run test:slow`. */
export const slowIf = (isSlow: boolean) => (isSlow ? ' @slow' : '');
