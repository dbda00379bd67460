import { IconFocusCentered, IconKeyboard, IconMinus, IconPlus } from "@tabler/icons-preact";
import { Button } from "../../shared/controls.tsx";
import { fitAll, ZOOM_STEP } from "../commands.ts";
import { dialog } from "../state.ts";
import { camera, zoomBy } from "./camera.ts";

function Percent() {
  const { zoom } = camera.value;
  return <Button label={`${Math.round(100 * zoom)}%`} onClick={() => zoomBy(1 / zoom)} />;
}

export function ZoomBar() {
  const showKeys = () => {
    dialog.value = { name: "keys" };
  };
  return (
    <div class="zoom-bar">
      <span class="keys-only">
        <Button icon={IconKeyboard} look="icon" label="Keys" keys="?" onClick={showKeys} />
        <Button
          icon={IconMinus}
          look="icon"
          label="Zoom out"
          keys="−"
          onClick={() => zoomBy(1 / ZOOM_STEP)}
        />
        <Percent />
        <Button
          icon={IconPlus}
          look="icon"
          label="Zoom in"
          keys="+"
          onClick={() => zoomBy(ZOOM_STEP)}
        />
      </span>
      <Button
        icon={IconFocusCentered}
        look="icon"
        label="Show all screens"
        keys="1"
        onClick={fitAll}
      />
    </div>
  );
}
