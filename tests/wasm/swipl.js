// node swipl.js ROOT: runs goals in SWI-Prolog's WebAssembly build.
//
// Each line of standard input is a goal, as a JSON string. Each is answered by a
// line of JSON: whether it succeeded, its output, and its warnings and errors.
// The Prolog files of the checkout ROOT are under the working directory.

const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const start = require("swipl-wasm/dist/swipl-node");

function copy(swipl, root, folder) {
  swipl.FS.mkdirTree(`/checkout/${folder}`);
  for (const entry of fs.readdirSync(path.join(root, folder), { withFileTypes: true })) {
    const name = `${folder}/${entry.name}`;
    if (entry.isDirectory()) copy(swipl, root, name);
    else swipl.FS.writeFile(`/checkout/${name}`, fs.readFileSync(path.join(root, name)));
  }
}

async function main(root) {
  let output = "";
  let errors = "";
  const swipl = await start({
    arguments: ["-q"],
    print: (line) => (output += `${line}\n`),
    printErr: (line) => (errors += `${line}\n`),
  });
  copy(swipl, root, "prolog");
  copy(swipl, root, "tests/prolog");
  swipl.prolog.query("working_directory(_, '/checkout')").once();
  const run = `term_string(_Goal, Text),
               catch(_Goal, _Error, (print_message(error, _Error), fail))`;
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const answer = swipl.prolog.query(run, { Text: JSON.parse(line) }).once();
    console.log(JSON.stringify({ succeeded: answer.success === true, output, errors }));
    output = errors = "";
  }
}

main(process.argv[2]);
