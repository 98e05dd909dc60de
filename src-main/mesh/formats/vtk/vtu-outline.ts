import { Malformed, truncated } from './errors';

// Not an XML library: raw appended data is not XML, and inline arrays are too large for strings.

const MAX_TAG_BYTES = 16_384;
const MAX_ARRAYS = 5000;

export type Attributes = Partial<Record<string, string>>;

export interface ArrayTag {
  /** The element that holds it: Points, Cells, PointData, CellData or FieldData. */
  section: string;
  attributes: Attributes;
  /** The bytes of its inline content. */
  start: number;
  end: number;
}

export interface VtuOutline {
  root: Attributes;
  pieces: Attributes[];
  arrays: ArrayTag[];
  appended?: { encoding?: string; start: number; end: number };
}

const ENTITIES: Attributes = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function attributesOf(tag: string): Attributes {
  const pairs = [...tag.matchAll(/\s(\w+)\s*=\s*(["'])(.*?)\2/g)];
  const unescape = (text: string) =>
    text.replace(/&(lt|gt|amp|quot|apos);/g, (all, name) => ENTITIES[name] ?? all);
  return Object.fromEntries(pairs.map(([, name, , value]) => [name, unescape(value)]));
}

/** Finds the tags of a VTU file, without reading any array. */
export function outlineVtu(bytes: Buffer): VtuOutline {
  if (!bytes.subarray(-256).includes('</VTKFile>')) throw truncated('<VTKFile>');
  const outline: VtuOutline = { root: {}, pieces: [], arrays: [] };
  let section = '';
  for (let open = bytes.indexOf('<'), next = 0; open >= 0; open = next) {
    if (outline.arrays.length > MAX_ARRAYS)
      throw new Malformed(`it has over ${MAX_ARRAYS} arrays.`);
    const isComment = bytes.toString('latin1', open, open + 4) === '<!--';
    const close = bytes.indexOf(isComment ? '-->' : '>', open);
    if (close < 0 || close - open > MAX_TAG_BYTES)
      throw new Malformed(`the tag at byte ${open} never closes.`);
    const tag = bytes.toString('utf8', open + 1, close);
    const name = /^\w*/.exec(tag)?.[0];
    const attributes = attributesOf(tag);
    next = bytes.indexOf('<', close);
    if (name === 'VTKFile') outline.root = attributes;
    else if (name === 'Piece') outline.pieces.push(attributes);
    else if (name === 'DataArray')
      outline.arrays.push({
        section,
        attributes,
        start: close + 1,
        end: Math.max(next, close + 1),
      });
    else if (name && /^(?:Points|Cells|PointData|CellData|FieldData)$/.test(name)) section = name;
    else if (name === 'AppendedData') {
      const start = bytes.indexOf('_', close) + 1;
      const end = bytes.lastIndexOf('</AppendedData>');
      if (start === 0 || end < start) throw truncated('<AppendedData>');
      return { ...outline, appended: { encoding: attributes.encoding, start, end } };
    }
  }
  return outline;
}
