// The page of `opt --html`: one pipeline, with the stage and the tab in the address, as in `#2/c`.
import { showPipeline } from "./pipeline.js";
/** @import { PipelineData } from "./data.js" */
/** @import { TabName } from "./panels.js" */

function choiceInAddress() {
  const [stage, tab] = location.hash.slice(1).split("/");
  return { stage: parseInt(stage), tab: /** @type {TabName|undefined} */ (tab) };
}

/** @type {PipelineData} */
const pageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
document.title = `${pageData.file.split("/").at(-1)} – minir`;
const pageView = showPipeline(document.body, pageData, {
  ...choiceInAddress(),
  onChoose: (stage, tab) => history.replaceState(null, "", tab ? `#${stage}/${tab}` : `#${stage}`),
});
window.onhashchange = () => {
  const { stage, tab } = choiceInAddress();
  pageView.show(stage, tab);
};
