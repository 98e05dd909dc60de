/** The name itself, or the first of part-2.step, part-3.step… that is not taken. */
export function freeName(name: string, taken: string[]): string {
  // Some disks do not tell capitals from small letters.
  const used = new Set(taken.map((each) => each.toLowerCase()));
  let candidate = name;
  for (let number = 2; used.has(candidate.toLowerCase()); number++) {
    candidate = name.replace(/(\.[^.]*)?$/, `-${number}$1`);
  }
  return candidate;
}
