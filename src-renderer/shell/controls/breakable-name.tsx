import { Fragment } from 'react';

/** A long name may break after each underscore. */
export function BreakableName({ name }: { name: string }) {
  return name.split(/(?<=_)/).map((word, index) => (
    <Fragment key={index}>
      {word}
      <wbr />
    </Fragment>
  ));
}
