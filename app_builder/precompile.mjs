/** node precompile.mjs PYODIDE ARCHIVE OPTIMIZE: replaces the sources in a zip file by bytecode. */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, archive, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
// The same sources must give the same bytes, or an update would download them again.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("sources.zip", readFileSync(archive));
pyodide.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from zipfile import ZipFile, ZipInfo

with ZipFile("sources.zip") as sources, ZipFile("bytecode.zip", "w") as bytecode:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            Path("module.py").write_bytes(content)
            mode = PycInvalidationMode.UNCHECKED_HASH
            compile("module.py", "module.pyc", name, True, ${Number(optimize)}, mode)
            name, content = f"{name}c", Path("module.pyc").read_bytes()
        bytecode.writestr(ZipInfo(name), content)
`);
writeFileSync(archive, pyodide.FS.readFile("bytecode.zip"));
