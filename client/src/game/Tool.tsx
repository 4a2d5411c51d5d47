import { keyName, keysOf, type Command } from "../keys";
import { Icon, type IconName } from "../theme/Icon";

interface ToolProps {
  label: string;
  icon: IconName;
  command?: Command;
  isOn?: boolean;
  /** It stays in reach, so that the focus is not lost and a click can say why. */
  isIdle?: boolean;
  onClick: () => void;
}

export function Tool({ label, icon, command, isOn, isIdle, onClick }: ToolProps) {
  const key = command && keysOf(command)[0];
  return (
    <button className={isIdle ? "tool is-idle" : "tool"} aria-pressed={isOn} onClick={onClick}>
      <Icon name={icon} />
      {label}
      {key && <kbd aria-hidden="true">{keyName(key)}</kbd>}
    </button>
  );
}
