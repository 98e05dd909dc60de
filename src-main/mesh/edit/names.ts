// Every word that a caller gives and that ends up in an .mdpa file passes through here.
import { WorkbenchError } from '../../platform/errors';
import { quote } from '../formats/quote';

const KEYWORD = /^(?:Begin|End)$/;
const IDENTIFIER = /^[A-Za-z_]\w{0,199}$/;
/** Spaces end a word, slashes start a comment, and part names become names of result files. */
const WORD = /^[^\s\p{C}/\\]{1,200}$/u;

function check(word: string, isValid: boolean, noun: string, hint: string): void {
  if (isValid && !KEYWORD.test(word)) return;
  throw new WorkbenchError('InvalidName', `${quote(word)} cannot be ${noun} in an .mdpa file.`, {
    hint: KEYWORD.test(word) ? 'Begin and End are keywords. Choose another word.' : hint,
  });
}

/** One level of a dotted path. */
export function checkPartName(name: string): void {
  const hint = 'Use up to 200 characters with no space, dot or slash, such as inlet_1.';
  check(name, WORD.test(name) && !name.includes('.'), 'the name of a sub model part', hint);
}

export function checkVariableName(name: string): void {
  const hint = 'Use the name of a Kratos variable, such as YOUNG_MODULUS.';
  check(name, IDENTIFIER.test(name), 'a variable', hint);
}

export function checkTypeName(name: string): void {
  const hint = 'Use a name registered in Kratos, such as SmallDisplacementElement3D4N.';
  check(name, IDENTIFIER.test(name), 'a type', hint);
}

export function checkTextValue(text: string): void {
  const hint = 'Give a number, one word with no space or slash, or a vector such as [3](1,0,0).';
  check(text, WORD.test(text), 'a value', hint);
}
