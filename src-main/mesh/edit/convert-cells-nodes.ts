// The nodes that dividing cells needs. Each is made once, for all the cells that share it.
import type { CellType } from '../cell-types';
import { IndexColumn, NumberColumn } from '../columns';
import { NodeSets } from '../node-sets';
import type { CellRows } from '../query/sides';
import { cornerCell, shapeValues } from '../shape-functions';
import { referencePoints, type Pattern } from './convert-cells-patterns';

/** Node indices stay below this, so multiples of it keep the numbers of a key apart. */
const TAG = 2 ** 28;
const PAIR = [0, 1];
const FOUR = [0, 1, 2, 3];

/** A point of a reference cell. */
interface Site {
  /** The corners of the edge, face or solid that it lies within, and their weights in 64ths. */
  corners: number[];
  shares: number[];
  isCentre: boolean;
  /** Tells it from the other points of the same cell. */
  code: number;
  /** The nodes whose shape functions do not vanish there, and their values. */
  places: number[];
  weights: number[];
}

/** Nearly all weights are short binary fractions. Exact ones keep the nodes of a flat face on it. */
function withoutRounding(weight: number): number {
  const exact = Math.round(weight * 4096) / 4096;
  return Math.abs(weight - exact) < 1e-11 ? exact : weight;
}

function weightsAt(cell: CellType, point: number[]) {
  const values = [...shapeValues(cell, point)].map(withoutRounding);
  const places = values.flatMap((value, place) => (value === 0 ? [] : [place]));
  return { places, weights: places.map((place) => values[place]) };
}

const knownSites = new Map<string, Site>();

function siteAt(cell: CellType, point: number[]): Site {
  const name = `${cell.code} ${point.join()}`;
  const site = knownSites.get(name) ?? describeSite(cell, point);
  knownSites.set(name, site);
  return site;
}

function describeSite(cell: CellType, point: number[]): Site {
  const linear = weightsAt(cornerCell(cell), point);
  const shares = linear.weights.map((weight) => Math.round(64 * weight));
  return {
    corners: linear.places,
    shares,
    isCentre: shares.every((share) => share === shares[0]),
    code: point.reduce((code, x) => 17 * code + 16 * x, 0),
    ...weightsAt(cell, point),
  };
}

/** Each new node as a weighted sum of old ones: its terms lie from `starts[i]` to `starts[i + 1]`. */
export interface Stencils {
  starts: Uint32Array;
  sources: Uint32Array;
  weights: Float64Array;
}

/** The children of one type that some cells have, with the row of each one's parent. */
export interface Children extends CellRows {
  parents: Uint32Array;
}

export class Divider {
  private readonly sites = new NodeSets();
  private readonly nodeOfSite = new IndexColumn();
  /** The edges, faces and solids that hold several sites. */
  private readonly holders = new NodeSets();
  private readonly key = new Uint32Array(4);
  private readonly starts = new IndexColumn();
  private readonly sources = new IndexColumn();
  private readonly weights = new NumberColumn();

  constructor(private readonly oldNodeCount: number) {
    this.starts.push(0);
  }

  /** Makes the nodes that these cells have between their corners serve their neighbours too. */
  adopt({ cell, connectivity }: CellRows): void {
    if (cell.nodeCount === cell.cornerCount) return;
    const sites = referencePoints(cell).map((point) => siteAt(cell, point));
    for (let start = 0; start < connectivity.length; start += cell.nodeCount) {
      for (let place = cell.cornerCount; place < cell.nodeCount; place++) {
        const isNew = this.numberOf(sites[place], connectivity, start) === this.nodeOfSite.length;
        if (isNew) this.nodeOfSite.push(connectivity[start + place]);
      }
    }
  }

  divide({ cell, connectivity }: CellRows, pattern: Pattern): Children[] {
    const outputs = new Map<CellType, { nodes: IndexColumn; parents: IndexColumn }>();
    const planOf = (variant: number) => {
      const children = pattern.childrenOf(variant);
      const points = new Map(children.flatMap(({ points }) => points.map((at) => [at.join(), at])));
      const keys = [...points.keys()];
      return {
        sites: [...points.values()].map((point) => siteAt(cell, point)),
        children: children.map((child) => {
          const output = outputs.get(child.cell) ?? {
            nodes: new IndexColumn(),
            parents: new IndexColumn(),
          };
          outputs.set(child.cell, output);
          return { ...output, places: child.points.map((point) => keys.indexOf(point.join())) };
        }),
      };
    };
    const plans: ReturnType<typeof planOf>[] = [];
    const found: number[] = [];
    for (let row = 0, start = 0; start < connectivity.length; row++, start += cell.nodeCount) {
      const variant = pattern.variantOf(connectivity, start);
      const { sites, children } = (plans[variant] ??= planOf(variant));
      for (let i = 0; i < sites.length; i++) found[i] = this.nodeAt(sites[i], connectivity, start);
      for (const { nodes, parents, places } of children) {
        for (let i = 0; i < places.length; i++) nodes.push(found[places[i]]);
        parents.push(row);
      }
    }
    return [...outputs].map(([child, { nodes, parents }]) => ({
      cell: child,
      connectivity: nodes.toArray(),
      parents: parents.toArray(),
    }));
  }

  stencils(): Stencils {
    const { starts, sources, weights } = this;
    return { starts: starts.toArray(), sources: sources.toArray(), weights: weights.toArray() };
  }

  private nodeAt(site: Site, nodes: Uint32Array, start: number): number {
    const { places, weights } = site;
    if (places.length === 1) return nodes[start + places[0]];
    const number = this.numberOf(site, nodes, start);
    if (number === this.nodeOfSite.length) {
      this.nodeOfSite.push(this.oldNodeCount + this.starts.length - 1);
      for (let i = 0; i < places.length; i++) {
        this.sources.push(nodes[start + places[i]]);
        this.weights.push(weights[i]);
      }
      this.starts.push(this.sources.length);
    }
    return this.nodeOfSite.values[number];
  }

  /** The same for a point of an edge or face, from whichever cell it is seen. */
  private numberOf(site: Site, nodes: Uint32Array, start: number): number {
    const { corners, shares } = site;
    const { key, holders } = this;
    if (corners.length > 4) {
      key[0] = TAG + this.solidNumber(corners, nodes, start);
      key[1] = 3 * TAG + site.code;
      return this.sites.add(key, 0, PAIR);
    }
    if (site.isCentre) return this.sites.add(nodes, start, corners);
    let code = 0;
    for (let i = 0; i < corners.length; i++) {
      let rank = 0;
      for (const other of corners) if (nodes[start + other] < nodes[start + corners[i]]) rank++;
      code += shares[i] << (6 * rank);
    }
    key[0] = TAG + holders.add(nodes, start, corners);
    key[1] = 2 * TAG + code;
    return this.sites.add(key, 0, PAIR);
  }

  /** The same for solids that list the same corners in the same order; taken three at a time. */
  private solidNumber(corners: number[], nodes: Uint32Array, start: number): number {
    const { key } = this;
    let number = 0;
    for (let first = 0; first < corners.length; first += 3) {
      for (let i = 0; i < 3; i++) {
        key[i] = i * TAG + nodes[start + corners[(first + i) % corners.length]];
      }
      key[3] = 3 * TAG + number;
      number = this.holders.add(key, 0, FOUR) + 1;
    }
    return number;
  }
}
