import jsep from 'jsep';
import { errorMessage, WorkbenchError } from '../../platform/errors';
import { quote } from '../formats/quote';

export const MAX_EXPRESSION_LENGTH = 2000;
const MAX_DEPTH = 100;
const MAX_EXPONENT = 16;

export type PointFunction = (x: number, y: number, z: number) => number;

const NAMES = new Map<string, PointFunction>([
  ['x', (x) => x],
  ['y', (_x, y) => y],
  ['z', (_x, _y, z) => z],
  ['pi', () => Math.PI],
  ['e', () => Math.E],
]);

const { sqrt, sin, cos, tan, exp, log, tanh, atan, abs, min, max } = Math;
const OF_ONE = new Map(Object.entries({ sqrt, sin, cos, tan, exp, log, tanh, atan, abs }));
const OF_SEVERAL = new Map(Object.entries({ min, max }));

/** As in Python, it has the sign of the divisor. */
function remainder(a: number, b: number): number {
  const rest = a % b;
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
}

const OPERATORS = new Map<string, (a: number, b: number) => number>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', remainder],
  ['**', (a, b) => a ** b],
]);

const GRAMMAR = `Use numbers, ${[...NAMES.keys()].join(' ')}, ${[...OPERATORS.keys()].join(' ')} and ${[...OF_ONE.keys(), ...OF_SEVERAL.keys()].join(' ')}. There are no comparisons: for x <= 2, write x - 2.`;

// jsep binds a sign tighter than `**` and forgets parentheses, so -x**2 would equal (-x)**2.
jsep.addBinaryOp('**', 11, true);
jsep.hooks.add('gobble-token', function (env) {
  if (this.char !== '(') return;
  env.node = this.gobbleGroup();
  if (env.node) env.node.grouped = true;
});

type Node = jsep.CoreExpression;

function refuse(problem: string): never {
  throw new WorkbenchError('InvalidExpression', `The expression ${problem}.`, { hint: GRAMMAR });
}

function isConstant(node: Node): boolean {
  if (node.type === 'Identifier') return !'xyz'.includes(node.name);
  if (node.type === 'UnaryExpression') return isConstant(node.argument as Node);
  if (node.type === 'CallExpression') return (node.arguments as Node[]).every(isConstant);
  return node.type !== 'BinaryExpression' || ([node.left, node.right] as Node[]).every(isConstant);
}

function compileBinary(node: jsep.BinaryExpression, depth: number): PointFunction {
  const base = node.left as Node;
  const isPower = node.operator === '**';
  if (isPower && base.type === 'UnaryExpression' && !base.grouped) {
    return compile({ ...base, argument: { ...node, left: base.argument } }, depth);
  }
  const apply = OPERATORS.get(node.operator) ?? refuse(`has the operator ${node.operator}`);
  const left = compile(node.left, depth);
  const right = compile(node.right, depth);
  if (isPower && !(isConstant(node.right as Node) && abs(right(0, 0, 0)) <= MAX_EXPONENT)) {
    refuse(`has an exponent that is not a constant from -${MAX_EXPONENT} to ${MAX_EXPONENT}`);
  }
  return (x, y, z) => apply(left(x, y, z), right(x, y, z));
}

function compileCall(node: jsep.CallExpression, depth: number): PointFunction {
  const callee = node.callee as Node;
  const name = callee.type === 'Identifier' ? callee.name : refuse('calls what is no function');
  const terms = node.arguments.map((argument) => compile(argument, depth));
  const ofSeveral = OF_SEVERAL.get(name);
  if (ofSeveral) {
    if (terms.length < 2) refuse(`gives ${name} fewer than two values`);
    return terms.reduce((a, b) => (x, y, z) => ofSeveral(a(x, y, z), b(x, y, z)));
  }
  const ofOne = OF_ONE.get(name) ?? refuse(`has the unknown function ${quote(name)}`);
  if (terms.length !== 1) refuse(`gives ${name} ${terms.length} values, not one`);
  const [term] = terms;
  return (x, y, z) => ofOne(term(x, y, z));
}

function compile(expression: jsep.Expression, depth: number): PointFunction {
  if (depth > MAX_DEPTH) refuse(`is nested more than ${MAX_DEPTH} deep`);
  const node = expression as Node;
  switch (node.type) {
    case 'Literal': {
      const { value } = node;
      return typeof value === 'number' ? () => value : refuse(`has ${quote(node.raw)} as a number`);
    }
    case 'Identifier':
      return NAMES.get(node.name) ?? refuse(`has the unknown name ${quote(node.name)}`);
    case 'UnaryExpression': {
      if (!'+-'.includes(node.operator)) refuse(`has the operator ${node.operator}`);
      const term = compile(node.argument, depth + 1);
      return node.operator === '+' ? term : (x, y, z) => -term(x, y, z);
    }
    case 'BinaryExpression':
      return compileBinary(node, depth + 1);
    case 'CallExpression':
      return compileCall(node, depth + 1);
    default:
      return refuse('is not one formula of x, y and z');
  }
}

function parse(text: string): jsep.Expression {
  try {
    return jsep(text);
  } catch (error) {
    return refuse(`cannot be read: ${errorMessage(error)}`);
  }
}

/** A formula of x, y and z with Python's precedence. The function refuses to give NaN. */
export function compileExpression(text: string): PointFunction {
  if (text.length > MAX_EXPRESSION_LENGTH) refuse(`is over ${MAX_EXPRESSION_LENGTH} characters`);
  const evaluate = compile(parse(text), 0);
  return (x, y, z) => {
    const value = evaluate(x, y, z);
    if (!Number.isNaN(value)) return value;
    const message = `The expression ${quote(text)} has no value at (${x}, ${y}, ${z}).`;
    throw new WorkbenchError('InvalidExpression', message, {
      hint: 'Look for 0/0, or a root or logarithm of a negative number. abs() or max() can guard it.',
    });
  };
}
