import { api, ApiError, messageOf, type GameState, type Move } from "./client";

const MOVES_PER_REQUEST = 200;
const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 2000;

export interface QueueState {
  /** The server's last word; null until the game exists. */
  readonly game: GameState | null;
  /** When `game` came, by `performance.now()`. */
  readonly receivedAt: number;
  /** Moves that `game` does not cover yet, oldest first. */
  readonly pending: readonly Move[];
  readonly isConnected: boolean;
  /** Why the server refused the last request. */
  readonly fault: string | null;
}

export interface QueueOptions {
  /** A game that exists already. */
  game?: GameState;
  /** Makes the game when there is none, or when the server has cleared away an untouched one. */
  start: () => Promise<GameState>;
  send?: typeof api.move;
}

/**
 * Takes one game's moves to the server: numbered, in order, one request at a time, and again
 * until they are acknowledged. `subscribe` and `getState` fit React's `useSyncExternalStore`.
 */
export class MoveQueue {
  private state: QueueState;
  private readonly listeners = new Set<() => void>();
  private working: Promise<void> | null = null;
  private wantsNews = false;
  private isClosed = false;
  private endWait = () => {};

  constructor(private readonly options: QueueOptions) {
    const [game, receivedAt] = [options.game ?? null, performance.now()];
    this.state = { game, receivedAt, pending: [], isConnected: true, fault: null };
  }

  readonly getState = (): QueueState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  push(move: Move): void {
    this.update({ pending: [...this.state.pending, move] });
    void this.settled();
  }

  /** Starts the game if need be, and resolves once every move is saved or refused. */
  async settled(): Promise<GameState | null> {
    if (this.hasWork) this.working ??= this.work();
    await this.working;
    return this.state.game;
  }

  /** Asks for the game as it stands, which help or another tab may have changed. */
  refresh(): Promise<GameState | null> {
    this.wantsNews = true;
    this.endWait();
    return this.settled();
  }

  /** For a game that the player has left: its last moves are still sent, but only once. */
  close(): void {
    this.isClosed = true;
    this.endWait();
  }

  private get hasWork(): boolean {
    return !this.state.game || this.state.pending.length > 0 || this.wantsNews;
  }

  private async work(): Promise<void> {
    let waitMs = FIRST_WAIT_MS;
    while (this.hasWork) {
      try {
        await this.exchange();
        waitMs = FIRST_WAIT_MS;
      } catch (fault) {
        if (this.isClosed || !(fault instanceof ApiError && fault.isPassing)) {
          this.wantsNews = false;
          this.update({ pending: [], isConnected: true, fault: messageOf(fault) });
          break;
        }
        this.update({ isConnected: fault.status === 429 });
        await this.wait(waitMs);
        waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
      }
    }
    this.working = null;
  }

  private async exchange(): Promise<void> {
    const { game, pending } = this.state;
    const { start, send = api.move } = this.options;
    const wantedNews = this.wantsNews;
    this.wantsNews = false;
    if (!game) return this.accept(await start(), 0);
    const batch = pending.slice(0, MOVES_PER_REQUEST);
    try {
      const answer = await send(game.id, game.next_move, batch);
      // The answer may cover fewer moves than were sent, or more if another tab has played.
      this.accept(answer, Math.min(answer.next_move - game.next_move, batch.length));
    } catch (fault) {
      this.wantsNews ||= wantedNews;
      const status = fault instanceof ApiError && fault.status;
      if (status === 404 && game.next_move === 0 && !this.isClosed) this.accept(await start(), 0);
      else if (status === 409) this.accept(await send(game.id, 0, []), 0);
      else throw fault;
    }
  }

  private accept(game: GameState, covered: number): void {
    const pending = this.state.pending.slice(covered);
    this.update({ game, receivedAt: performance.now(), pending, isConnected: true, fault: null });
  }

  private wait(ms: number): Promise<void> {
    return new Promise((resolve) => {
      this.endWait = resolve;
      setTimeout(resolve, ms);
    });
  }

  private update(change: Partial<QueueState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
