/** The tools for which the window has a button of its own. */
const TOOL_WITH_BUTTON = /\b(kratos_install|run_simulation|session_rewind)\b/;

/** The service words its hints for agents. This drops the sentences that tell them what to call. */
export function withoutToolAdvice(hint = ''): string {
  const sentences = hint.split(/(?<=\.)\s+/);
  return sentences.filter((sentence) => !TOOL_WITH_BUTTON.test(sentence)).join(' ');
}
