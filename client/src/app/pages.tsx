import { lazy } from "react";
import { Dialog } from "../dialogs/Dialog";

/* The pages whose code is fetched when they are first opened. */

function Missing({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Not loaded" onClose={onClose}>
      <p>This part of the game could not be fetched. Check the connection, and reload the page.</p>
    </Dialog>
  );
}

export const ReviewPage = lazy<typeof import("../review/ReviewPage").ReviewPage>(() =>
  import("../review/ReviewPage").then(
    (found) => ({ default: found.ReviewPage }),
    () => ({ default: Missing }),
  ),
);

export const StatisticsPage = lazy<typeof import("../statistics/StatisticsPage").StatisticsPage>(
  () =>
    import("../statistics/StatisticsPage").then(
      (found) => ({ default: found.StatisticsPage }),
      () => ({ default: Missing }),
    ),
);
