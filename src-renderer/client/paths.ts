// The service may run on another system than the page, so both separators count.

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

export function joinPath(folder: string, path: string): string {
  if (/^([a-z]:)?[\\/]/i.test(path)) return path;
  const separator = folder.startsWith('/') ? '/' : '\\';
  return folder + separator + path.split(/[\\/]/).join(separator);
}

export function isInside(folder: string, path: string): boolean {
  return path.startsWith(`${folder}/`) || path.startsWith(`${folder}\\`);
}

export function parentOf(path: string): string {
  return path.replace(/[\\/][^\\/]*$/, '') || '/';
}
