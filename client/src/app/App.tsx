import { useRef, useState } from "react";
import { api, type BoardSize } from "../api/client";
import { HelpDialog } from "../dialogs/HelpDialog";
import { Leaderboards } from "../dialogs/Leaderboards";
import { CodeDialog, CustomDialog, DailyDialog } from "../dialogs/StartDialogs";
import { Game } from "../game/Game";
import { useKeys } from "../keys";
import { Icon, type IconName } from "../theme/Icon";
import { switchTheme } from "../theme/theme";
import { FIRST_CHOICE, presetOf, savedChoice } from "./choice";
import { Presets, Variants } from "./Choices";
import { useTable } from "./useTable";

const CUSTOM = "custom";

type DialogName = "custom" | "code" | "daily" | "leaders" | "dailyLeaders" | "help";

export function App() {
  const { visit, setVisit, trouble, deal, play, playShared, playDaily } = useTable();
  const [dialog, setDialog] = useState<DialogName | null>(null);
  const choices = useRef<HTMLDivElement>(null);
  const choice = deal?.choice ?? savedChoice() ?? FIRST_CHOICE;
  const preset = visit && presetOf(choice, visit.presets);
  const close = () => setDialog(null);

  useKeys({
    enterCode: () => setDialog("code"),
    bestTimes: () => setDialog("leaders"),
    help: () => setDialog("help"),
    theme: switchTheme,
    menu: () => choices.current?.querySelector<HTMLElement>("[aria-pressed=true]")?.focus(),
  });

  function choosePreset(name: string) {
    const size = visit?.presets[name];
    if (size) play({ ...choice, ...size });
    else setDialog("custom");
  }

  /** The server judges the size first, so that a refusal leaves the game on the table. */
  async function playCustom(size: BoardSize) {
    const wanted = { ...choice, ...size };
    play(wanted, await api.startGame(wanted));
  }

  function showDaily() {
    setDialog("daily");
    // The day, and whether it was tried, may have changed. If not known, the last word will do.
    api.visit().then(setVisit, () => {});
  }

  return (
    <>
      <header className="masthead">
        <h1>
          <Icon name="flag" />
          demine
        </h1>
        <nav aria-label="Site">
          <NavButton icon="daily" label="Daily" onClick={showDaily} />
          <NavButton icon="leaders" label="Leaderboards" onClick={() => setDialog("leaders")} />
          <a href="/bomberman" title="Bomberman">
            <Icon name="mine" />
            <span>Bomberman</span>
          </a>
          <NavButton icon="theme" label="Theme" onClick={switchTheme} />
          <NavButton icon="help" label="Help" onClick={() => setDialog("help")} />
        </nav>
      </header>
      <main>
        <div className="choices" ref={choices}>
          {visit && (
            <>
              <Presets
                names={[...Object.keys(visit.presets), CUSTOM]}
                chosen={preset ?? CUSTOM}
                onChoose={choosePreset}
              />
              <Variants choice={choice} onChoose={play} />
            </>
          )}
        </div>
        {trouble && (
          <p className="trouble warning" role="alert">
            {trouble}
          </p>
        )}
        {deal && (
          <Game
            key={deal.key}
            height={choice.rows}
            width={choice.cols}
            mines={choice.mines}
            start={deal.start}
            resumed={deal.resumed}
            takesFocus={deal.takesFocus}
            onNewGame={() => play(choice)}
            onLeaderboard={
              preset ? (game) => setDialog(game.daily ? "dailyLeaders" : "leaders") : undefined
            }
          />
        )}
      </main>
      {dialog === "help" && <HelpDialog onClose={close} />}
      {dialog === "code" && (
        <CodeDialog onStart={(text) => playShared(text).then(close)} onClose={close} />
      )}
      {visit && dialog === "custom" && (
        <CustomDialog
          size={choice}
          maxSide={visit.max_side}
          onStart={(size) => playCustom(size).then(close)}
          onClose={close}
        />
      )}
      {visit && dialog === "daily" && (
        <DailyDialog daily={visit.daily} onStart={() => playDaily().then(close)} onClose={close} />
      )}
      {visit && (dialog === "leaders" || dialog === "dailyLeaders") && (
        <Leaderboards
          visit={visit}
          choice={choice}
          isDaily={dialog === "dailyLeaders"}
          onRename={(nickname) => setVisit({ ...visit, nickname })}
          onClose={close}
        />
      )}
    </>
  );
}

function NavButton({
  icon,
  label,
  onClick,
}: {
  icon: IconName;
  label: string;
  onClick: () => void;
}) {
  return (
    <button title={label} onClick={onClick}>
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}
