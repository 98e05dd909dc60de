// Kratos evaluates formulas with tinyexpr, which reads several ordinary ones in its own way:
// -t^2 is +t², 2^3^2 is 64, log is to base 10 and 1,5*t is 5*t. Those are refused.

const NAMES = ['x', 'y', 'z', 'X', 'Y', 'Z', 't', 'pi', 'e'];
const UNARY_FUNCTIONS =
  'abs sqrt exp ln log10 sin cos tan asin acos atan sinh cosh tanh floor ceil';
const ARGUMENT_COUNTS = new Map([
  ...UNARY_FUNCTIONS.split(' ').map((name): [string, number] => [name, 1]),
  ['pow', 2],
  ['atan2', 2],
]);
/** Every word that a formula may hold, and `log`, which gets a message of its own. */
export const FORMULA_WORDS = [...NAMES, ...ARGUMENT_COUNTS.keys(), 'log', 'if', 'else'];
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|[A-Za-z_]\w*|\*\*|\S/gu;
const MAX_LENGTH = 1000;

export interface FormulaFault {
  problem: string;
  /** Kratos accepts the formula, but computes something else than it seems to say. */
  isMisread: boolean;
}

class Fault extends Error {
  constructor(
    problem: string,
    readonly isMisread = false,
  ) {
    super(problem);
  }
}

class Parser {
  private readonly tokens: string[];
  private position = 0;

  constructor(text: string) {
    this.tokens = text.match(TOKEN) ?? [];
  }

  parse(): void {
    this.sum();
    if (this.position < this.tokens.length) throw this.unexpected();
  }

  private take(...wanted: string[]): boolean {
    const found = wanted.includes(this.tokens[this.position]);
    if (found) this.position++;
    return found;
  }

  private expect(token: string): void {
    if (!this.take(token)) throw this.unexpected();
  }

  private sum(): void {
    do this.power();
    while (this.take('+', '-', '*', '/', '%'));
  }

  private power(): void {
    const isNegated = this.signedOperand();
    if (!this.take('^', '**')) return;
    if (isNegated) throw new Fault('Kratos reads -a^b as (-a)^b. Write -(a^b) or (-a)^b', true);
    this.signedOperand();
    if (this.take('^', '**')) {
      throw new Fault('Kratos reads a^b^c as (a^b)^c. Add brackets to say which you mean', true);
    }
  }

  private signedOperand(): boolean {
    let isNegated = false;
    while (this.take('+', '-')) isNegated ||= this.tokens[this.position - 1] === '-';
    this.operand();
    return isNegated;
  }

  private operand(): void {
    const token = this.tokens[this.position] ?? '';
    if (this.take('(')) {
      this.sum();
      return this.expect(')');
    }
    if (!/^(\.?\d|[A-Za-z_])/.test(token)) throw this.unexpected();
    this.position++;
    if (/^[A-Za-z_]/.test(token) && !NAMES.includes(token)) this.call(token);
  }

  private call(name: string): void {
    if (name === 'log') throw new Fault('log is to base 10 in Kratos. Write ln or log10', true);
    const count = ARGUMENT_COUNTS.get(name);
    if (!count) {
      const known = [...NAMES, ...ARGUMENT_COUNTS.keys()].join(' ');
      throw new Fault(`"${name}" is unknown. A formula may use ${known}`);
    }
    for (let index = 0; index < count; index++) {
      this.expect(index === 0 ? '(' : ',');
      this.sum();
    }
    this.expect(')');
  }

  private unexpected(): Fault {
    const token = this.tokens[this.position];
    if (token === ',') return new Fault('Kratos drops what precedes a comma. Write 1.5', true);
    return new Fault(token ? `"${token}" is out of place` : 'it ends too early');
  }
}

export function findFormulaFault(formula: string): FormulaFault | undefined {
  try {
    if (formula.length > MAX_LENGTH) throw new Fault(`it is over ${MAX_LENGTH} characters long`);
    // Kratos also knows `a if b<c else d`, which it splits as text before parsing.
    const conditional = /^(.+)\bif\b([^<>=!]+)(?:[<>]=?|[=!]=)(.+)\belse\b(.+)$/s.exec(formula);
    for (const part of conditional?.slice(1) ?? [formula]) new Parser(part).parse();
    return undefined;
  } catch (error) {
    if (error instanceof Fault) return { problem: error.message, isMisread: error.isMisread };
    throw error;
  }
}
