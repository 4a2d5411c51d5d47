import { Suspense, useRef, useState } from "react";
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
import { ReviewPage, StatisticsPage } from "./pages";
import { useDroppedFile } from "./useDroppedFile";
import { useTable } from "./useTable";

const CUSTOM = "custom";

type DialogName = "custom" | "code" | "daily" | "leaders" | "dailyLeaders" | "help" | "statistics";

export function App() {
  const { visit, setVisit, trouble, deal, play, playShared, playDaily, playOn } = useTable();
  const [dialog, setDialog] = useState<DialogName | null>(null);
  const [reviewed, setReviewed] = useState<{ key: number; source: number | File } | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  const choices = useRef<HTMLDivElement>(null);
  const choice = deal?.choice ?? savedChoice() ?? FIRST_CHOICE;
  const preset = visit && presetOf(choice, visit.presets);
  const close = () => setDialog(null);

  function review(source: number | File) {
    close();
    setReviewed((last) => ({ key: (last?.key ?? 0) + 1, source }));
  }

  useDroppedFile(review);
  useKeys({
    statistics: () => setDialog("statistics"),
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
          <NavButton icon="chart" label="Statistics" onClick={() => setDialog("statistics")} />
          <NavButton icon="file" label="Open replay" onClick={() => picker.current?.click()} />
          <a href="/bomberman" title="Bomberman">
            <Icon name="mine" />
            <span>Bomberman</span>
          </a>
          <NavButton icon="theme" label="Theme" onClick={switchTheme} />
          <NavButton icon="help" label="Help" onClick={() => setDialog("help")} />
        </nav>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            const file = target.files?.[0];
            // Or the same file could not be picked twice.
            target.value = "";
            if (file) review(file);
          }}
        />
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
            onReview={(game) => review(game.id)}
            onLeaderboard={
              preset ? (game) => setDialog(game.daily ? "dailyLeaders" : "leaders") : undefined
            }
          />
        )}
      </main>
      <Suspense>
        {reviewed && (
          <ReviewPage
            key={reviewed.key}
            source={reviewed.source}
            onPlayOn={(moment) => playOn(moment).then(() => setReviewed(null))}
            onClose={() => setReviewed(null)}
          />
        )}
        {dialog === "statistics" && <StatisticsPage onReview={review} onClose={close} />}
      </Suspense>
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
