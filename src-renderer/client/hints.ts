/** The tools for which the window has a button of its own. */
const TOOL_WITH_BUTTON = /\b(kratos_install|run_simulation|session_rewind)\b/;

/** What the window calls the arguments and tools that a hint may name. */
const WINDOW_WORDS = {
  'pass overwrite: true': 'tick “Replace the file if it exists”',
  'Set accept_loss': 'Tick “Drop what cannot be carried over”',
  'Set linearize_unsupported': 'Tick “Make cells linear where the format needs it”',
  'with from_time': 'with “History from time”',
  adapt_max_dofs: 'the limit on unknowns',
  upgrade_case: '“Upgrade…”',
  mdpa_convert_cells: '“Convert or refine the mesh”',
};

/** The service words its hints for agents. This drops or rewords what tells them what to call. */
export function withoutToolAdvice(hint = ''): string {
  const reworded = Object.entries(WINDOW_WORDS).reduce(
    (text, [forAgents, forPeople]) => text.replaceAll(forAgents, forPeople),
    hint,
  );
  // Beside a likely name, the whole list of names is noise.
  const sentences = reworded
    .replace(/(?<=Did you mean \S+\?) Valid .*?\.(?= |$)/, '')
    .split(/(?<=\.)\s+/);
  return sentences.filter((sentence) => !TOOL_WITH_BUTTON.test(sentence)).join(' ');
}
