import { useState } from 'react';
import { NumberInput } from '../shell/controls/number-input';
import { digitsToResolve, formatCount, formatNumber } from '../shell/format';
import { RemoveButton } from './declare';
import { evaluate } from './requests';
import { sliderRange } from './slider-range';
import { useDesign } from './store';
import { formatQuantity, type Term } from './terms';

const SLIDER_STEPS = 100;

function Slider({ input, value, isDisabled }: { input: Term; value: number; isDisabled: boolean }) {
  const [start, setStart] = useState(value);
  const [min, max] = sliderRange(input, start);
  // A typed value beyond the ends moves them, unless they are declared.
  if ((value < min || value > max) && value !== start) setStart(value);

  function slide(share: number) {
    const exact = min * (1 - share) + max * share;
    const rounded = Number(exact.toPrecision(digitsToResolve(min, max)));
    evaluate({ [input.name]: Math.min(Math.max(rounded, min), max) });
  }

  return (
    <div className="design-slider soft">
      <span>{formatNumber(min)}</span>
      <input
        type="range"
        aria-label={input.name}
        aria-valuetext={formatQuantity(value, input.unit)}
        disabled={isDisabled}
        max={SLIDER_STEPS}
        value={Math.round((SLIDER_STEPS * (value - min)) / (max - min))}
        onChange={({ target }) => slide(target.valueAsNumber / SLIDER_STEPS)}
      />
      <span>{formatNumber(max)}</span>
    </div>
  );
}

export function InputRow({ input, isDisabled }: { input: Term; isDisabled: boolean }) {
  const { name, unit, nodes } = input;
  const wanted = useDesign((state) => state.wanted);
  const value = Object.hasOwn(wanted, name) ? wanted[name] : input.value;
  return (
    <li className="design-term" aria-label={name}>
      <div className="design-line">
        <span className="truncate spacer" title={name}>
          {name}
        </span>
        {nodes !== null && <span className="soft">shape of {formatCount(nodes, 'node')}</span>}
        {value !== null && (
          <>
            <NumberInput
              label={name}
              width={84}
              value={formatNumber(value, 6)}
              isDisabled={isDisabled}
              onCommit={(typed) => typed !== null && evaluate({ [name]: typed })}
            />
            <span className="design-unit soft">{unit}</span>
          </>
        )}
        <RemoveButton side="inputs" name={name} />
      </div>
      {value !== null && <Slider input={input} value={value} isDisabled={isDisabled} />}
    </li>
  );
}
