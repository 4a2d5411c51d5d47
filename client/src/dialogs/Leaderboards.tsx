import { useEffect, useState } from "react";
import { api, messageOf, type Leader, type NewGame, type Visit } from "../api/client";
import { presetOf } from "../app/choice";
import { Presets, Variants } from "../app/Choices";
import { seconds } from "../game/narration";
import { Dialog } from "./Dialog";
import { Form } from "./Form";

const DAILY = "daily";

interface LeaderboardsProps {
  visit: Visit;
  choice: NewGame;
  isDaily: boolean;
  onRename: (nickname: string) => void;
  onClose: () => void;
}

export function Leaderboards({ visit, choice, isDaily, onRename, onClose }: LeaderboardsProps) {
  const { nickname, presets } = visit;
  const names = [...Object.keys(presets), DAILY];
  const [name, setName] = useState((isDaily ? DAILY : presetOf(choice, presets)) ?? DAILY);
  const [variant, setVariant] = useState(choice);
  const [leaders, setLeaders] = useState<Leader[] | null>(null);
  const [fault, setFault] = useState<string | null>(null);

  useEffect(() => {
    let isWanted = true;
    function show(found: Leader[] | null, trouble: string | null = null) {
      if (!isWanted) return;
      setLeaders(found);
      setFault(trouble);
    }
    const request =
      name === DAILY ? api.dailyLeaders() : api.leaders(name, variant.mode, variant.no_guess);
    request.then(show, (error) => show(null, messageOf(error)));
    return () => {
      isWanted = false;
    };
  }, [name, variant, nickname]);

  return (
    <Dialog title="Leaderboards" onClose={onClose}>
      <div className="choices">
        <Presets names={names} chosen={name} onChoose={setName} />
        {name !== DAILY && <Variants choice={variant} onChoose={setVariant} />}
      </div>
      <div className="leaders" aria-live="polite">
        {fault && <p className="warning">{fault}</p>}
        {leaders?.length === 0 && <p className="note">No ranked win here yet. Be the first.</p>}
        {leaders && leaders.length > 0 && <Ranking leaders={leaders} />}
      </div>
      <Form
        action="Save"
        onSubmit={async (field) => onRename((await api.setNickname(field("nickname"))).nickname)}
      >
        <label>
          Nickname
          <input
            name="nickname"
            required
            maxLength={40}
            autoComplete="nickname"
            defaultValue={nickname ?? ""}
          />
        </label>
      </Form>
      <p className="note" role="status">
        {nickname
          ? `Your ranked wins are listed as ${nickname}.`
          : "Choose a nickname to list your ranked wins, past and future."}
      </p>
    </Dialog>
  );
}

function Ranking({ leaders }: { leaders: Leader[] }) {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Place</th>
          <th scope="col">Player</th>
          <th scope="col">Time</th>
        </tr>
      </thead>
      <tbody>
        {leaders.map(({ nickname, ms, is_you }, place) => (
          <tr key={place} className={is_you ? "is-you" : undefined}>
            <td>{place + 1}</td>
            <td>
              <bdi>{nickname}</bdi>
              {is_you && <small> (you)</small>}
            </td>
            <td>{seconds(ms)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
