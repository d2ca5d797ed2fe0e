// URLs are relative, so that the page works under any path prefix.
const spec = await (await fetch("openapi.json")).json();

// Swagger UI would send an optional parameter's example, which was true of some other game.
for (const operation of Object.values(spec.paths).flatMap(Object.values)) {
  for (const parameter of operation.parameters ?? []) delete parameter.example;
}

// Told of each keystroke, Swagger UI draws the whole operation again. So it is told on leaving.
function editBodiesLocally({ React }) {
  const RequestBodyEditor = (Editor) => (props) => {
    const typed = React.useRef(null);
    const onChange = (text) => {
      if (document.activeElement.matches("textarea")) typed.current = text;
      else props.onChange(text);
    };
    const onBlur = () => {
      if (typed.current !== null) props.onChange(typed.current);
      typed.current = null;
    };
    return React.createElement("div", { onBlur }, React.createElement(Editor, { ...props, onChange }));
  };
  return { wrapComponents: { RequestBodyEditor } };
}

const ui = SwaggerUIBundle({
  spec,
  dom_id: "#docs",
  plugins: [editBodiesLocally],
  deepLinking: true,
  tryItOutEnabled: true,
  validatorUrl: null,
});

// Swagger UI follows a link to an operation only as the page loads.
for (const link of document.querySelectorAll("#first-steps li a")) {
  link.addEventListener("click", () => {
    const [, tag, id] = link.hash.split("/");
    ui.layoutActions.show(["operations", tag, id], true);
    document.getElementById(`operations-${tag}-${id}`)?.scrollIntoView();
  });
}

document.getElementById("table").hidden = !(await fetch("./", { method: "HEAD" })).ok;
