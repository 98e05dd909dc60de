import { formError } from '../shell/controls/form-dialog';
import { isNumber } from '../shell/controls/number-input';

/** Reads a corner from each line. A blank line ends a loop: the first is the outline. */
export function readLoops(text: string): number[][][] {
  const loops: number[][][] = [[]];
  text.split('\n').forEach((line, index) => {
    const words = line.trim().split(/\s*[,;]\s*|\s+/);
    if (words.join('') === '') return void loops.push([]);
    if (words.length !== 2 || !words.every(isNumber)) {
      const problem = `Line ${index + 1} of the corners, “${line.trim()}”, is not two numbers.`;
      throw formError(problem, 'Write x and y, such as 0.5 2.');
    }
    loops.at(-1)?.push(words.map(Number));
  });
  return loops.filter((loop) => loop.length > 0);
}
