import { useCallback } from "react";
import { api, type Moment } from "../api/client";
import { useAnswer } from "../api/useAnswer";
import { Dialog } from "../dialogs/Dialog";
import { whenFree } from "../game/useHelp";
import { useKeys } from "../keys";
import { Icon } from "../theme/Icon";
import { Study } from "./Study";

interface ReviewPageProps {
  /** An ended game's id, or a replay. */
  source: number | File;
  onPlayOn: (moment: Moment) => Promise<void>;
  onClose: () => void;
}

export function ReviewPage({ source, onPlayOn, onClose }: ReviewPageProps) {
  const { answer: review, fault } = useAnswer(
    useCallback(
      () => whenFree(() => (source instanceof File ? api.reviewFile(source) : api.review(source))),
      [source],
    ),
  );
  useKeys({ review: onClose }, true);
  return (
    <Dialog title="Review" isPage onClose={onClose}>
      {review ? (
        <Study review={review} onPlayOn={onPlayOn} />
      ) : (
        <div className="card vacant">
          <Icon name="review" />
          <p role="status" className={fault && "warning"}>
            {fault ?? "Judging each move…"}
          </p>
          {fault && source instanceof File && (
            <p className="note">A replay is a RAWVF, EVF, AVF or RMV file.</p>
          )}
        </div>
      )}
    </Dialog>
  );
}
