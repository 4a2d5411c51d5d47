import { keyName, keysOf, type Command } from "../keys";
import { Icon, type IconName } from "../theme/Icon";

interface ToolProps {
  label: string;
  icon: IconName;
  command?: Command;
  isOn?: boolean;
  /** It stays in reach, so that the focus is not lost and a click can say why. */
  isIdle?: boolean;
  /** It is the thing to do next. */
  isOffered?: boolean;
  onClick: () => void;
}

export function Tool({ label, icon, command, isOn, isIdle, isOffered, onClick }: ToolProps) {
  const key = command && keysOf(command)[0];
  return (
    <button
      className={isIdle ? "tool is-idle" : isOffered ? "tool is-offered" : "tool"}
      aria-pressed={isOn}
      onClick={onClick}
    >
      <Icon name={icon} />
      {label}
      {key && <kbd aria-hidden="true">{keyName(key)}</kbd>}
    </button>
  );
}
