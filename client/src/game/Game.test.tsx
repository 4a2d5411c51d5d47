import { act, cleanup, fireEvent, render, screen } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { api, ApiError, type GameState } from "../api/client";
import { placeName } from "../board/gameData";
import { rebind, resetKeys } from "../keys";
import { gameOn, heldRequests } from "../testing/games";
import { Game } from "./Game";
import { percent } from "./useHelp";

// Each render of a cell names its place once, which makes this spy a count of renders.
vi.mock("../board/gameData", { spy: true });
Element.prototype.scrollIntoView = () => {};

afterEach(() => {
  cleanup();
  resetKeys();
});

const SMALL = `
  1 # #
  # # #
`;

async function playing(game: GameState) {
  const { send, next } = heldRequests();
  vi.spyOn(api, "move").mockImplementation(send);
  const size = { height: game.rows, width: game.cols, mines: game.mines };
  render(
    <Game {...size} resumed={game} start={() => Promise.resolve(game)} onNewGame={() => {}} />,
  );
  async function answer(state: GameState) {
    const request = await next();
    await act(() => Promise.resolve(request.answer(state)));
    return request.moves;
  }
  await answer(game);
  return { answer, next };
}

const cell = (y: number, x: number) => document.querySelector(`[data-y="${y}"][data-x="${x}"]`)!;
const press = (key: string) => fireEvent.keyDown(document.activeElement!, { key });

function click(element: Element, button = 0) {
  fireEvent.mouseDown(element, { button });
  fireEvent.mouseUp(element, { button });
}

test("a click renders only the cells that changed", async () => {
  const lines = Array<string>(12).fill("#".repeat(12));
  const { answer } = await playing(gameOn(lines.join("\n")));
  const rendered = () => new Set(vi.mocked(placeName).mock.calls.map(([{ y, x }]) => `${y} ${x}`));
  expect(rendered().size).toBe(144);
  vi.mocked(placeName).mockClear();

  click(cell(4, 0));
  // So many that the narration counts them and names none.
  await answer(gameOn(lines.with(4, "1".repeat(10) + "##").join("\n"), { next_move: 1 }));

  expect(rendered()).toEqual(new Set(Array.from({ length: 10 }, (_, x) => `4 ${x}`)));
});

test("a flag shows at once, and goes if the server refuses it", async () => {
  const { answer } = await playing(gameOn(SMALL));
  const shown = () => [
    cell(0, 1).getAttribute("aria-label"),
    document.querySelector(".mine-count b")?.textContent,
  ];
  click(cell(0, 1), 2);
  expect(shown()).toEqual(["flag at 1,2", "1"]);
  await answer(gameOn(SMALL, { next_move: 1 }));
  expect(shown()).toEqual(["closed at 1,2", "2"]);
});

test("keys move the focus and open a cell, and the result is announced", async () => {
  const { answer } = await playing(gameOn(SMALL));
  ["ArrowDown", "ArrowDown", "l", " "].forEach(press);
  expect(document.activeElement).toBe(cell(1, 1));
  expect(await answer(gameOn("1##\n#2#", { next_move: 1 }))).toEqual([
    { action: "open", cell: [2, 2] },
  ]);
  expect(screen.getByRole("status").textContent).toBe("2 at 2,2.");
});

test("a rebound key leaves its old command", async () => {
  const { next } = await playing(gameOn(SMALL));
  rebind("flag", "d");
  press("d");
  expect((await next()).moves).toEqual([{ action: "flag", cell: [1, 1] }]);
});

test("a lost connection is shown until it returns", async () => {
  const { answer, next } = await playing(gameOn(SMALL));
  click(cell(0, 1));
  (await next()).fail(new ApiError(0, "No answer."));
  expect((await screen.findByRole("alert")).textContent).toContain("Connection lost");
  await answer(gameOn("11#\n###", { next_move: 1 }));
  expect(screen.queryByRole("alert")).toBeNull();
});

test.each([
  [true, "1 at 1,1"],
  [false, "closed at 1,1"],
])("with ranked %s, pausing leaves %s", async (ranked, label) => {
  await playing(gameOn(SMALL, { ranked, clock_running: true }));
  press("p");
  expect(cell(0, 0).getAttribute("aria-label")).toBe(label);
});

test("odds read 0 or 100 only when they are certain", () => {
  expect([0, 0.001, 0.5, 0.999, 1].map((chance) => percent(chance, true))).toEqual([
    0, 1, 50, 99, 100,
  ]);
  expect([0, 1].map((chance) => percent(chance, false))).toEqual([1, 99]);
});

test("odds round as a hint's text does", () => {
  expect([1 / 8, 3 / 8].map((chance) => percent(chance, true))).toEqual([12, 38]);
});
