// Tells TypeScript that <noughts-game> may stand in React's JSX.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { Events, NoughtsGame } from "./types/element.js";

type Props = Partial<Pick<NoughtsGame, "game" | "url" | "token" | "readonly" | "messages">> & {
  [Type in keyof Events as `on${Type}`]?: (event: Events[Type]) => void;
};

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "noughts-game": DetailedHTMLProps<HTMLAttributes<NoughtsGame>, NoughtsGame> & Props;
    }
  }
}
