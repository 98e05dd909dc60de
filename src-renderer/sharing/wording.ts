import type { CommandName, Input } from '../client/types';

export type Wording<Name extends CommandName> = string | ((input: Partial<Input<Name>>) => string);

export type Wordings = { [Name in CommandName]?: Wording<Name> };
