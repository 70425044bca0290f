import { adaptorOf, isBackward } from './flow';
import type { Connection, LaptopsCase } from './case';

/** Turns paths over types into what a person sees: a laptop, its adaptors and its outlet. */
export class Chains {
  private readonly byLaptop = new Map<number, Connection>();
  /** By adaptor, the laptops that use it. */
  private readonly users: Set<number>[];
  /** By type, last first. */
  private readonly waiting: number[][];
  private readonly vacant: number[][];

  constructor(private readonly laptopsCase: LaptopsCase) {
    this.users = Array.from({ length: laptopsCase.adaptors.length / 2 }, () => new Set());
    this.waiting = lastFirstByType(laptopsCase, laptopsCase.plugs);
    this.vacant = lastFirstByType(laptopsCase, laptopsCase.outlets);
  }

  all(): Connection[] {
    return [...this.byLaptop.values()].sort((a, b) => a.laptop - b.laptop);
  }

  /**
   * Walks the next laptop of a type along a path, and returns every connection that changed. Where
   * the path runs against an adaptor, the walker takes over the rest of a chain that uses it, and
   * that chain's laptop walks on in its place.
   */
  add(type: number, arcs: readonly number[]): Connection[] {
    const changes = new Map<number, Connection>();
    const connect = (connection: Connection): void => {
      changes.set(connection.laptop, connection);
      this.byLaptop.set(connection.laptop, connection);
      for (const adaptor of connection.adaptors) this.users[adaptor].add(connection.laptop);
    };

    let laptop = this.waiting[type].pop()!;
    let adaptors: number[] = [];
    for (const arc of arcs) {
      const adaptor = adaptorOf(arc);
      if (!isBackward(arc)) adaptors.push(adaptor);
      else if (adaptors.at(-1) === adaptor) adaptors.pop();
      else {
        const displaced = this.unplugUserOf(adaptor);
        const at = displaced.adaptors.indexOf(adaptor);
        const taken = displaced.adaptors.slice(at + 1);
        connect({ laptop, outlet: displaced.outlet, adaptors: adaptors.concat(taken) });
        laptop = displaced.laptop;
        adaptors = displaced.adaptors.slice(0, at);
      }
      type = this.laptopsCase.adaptors[arc ^ 1];
    }
    connect({ laptop, outlet: this.vacant[type].pop()!, adaptors });
    return [...changes.values()];
  }

  private unplugUserOf(adaptor: number): Connection {
    const [laptop] = this.users[adaptor];
    const connection = this.byLaptop.get(laptop)!;
    for (const each of connection.adaptors) this.users[each].delete(laptop);
    return connection;
  }
}

function lastFirstByType({ names }: LaptopsCase, types: readonly number[]): number[][] {
  const groups = names.map((): number[] => []);
  for (let index = types.length - 1; index >= 0; index--) groups[types[index]].push(index);
  return groups;
}
