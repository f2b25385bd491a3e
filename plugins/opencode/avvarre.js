// Forwards OpenCode's hooks to `avvarre hook`, and does nothing where avvarre is missing.
import { spawn, spawnSync } from "node:child_process"
import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { delimiter, join } from "node:path"

const BEFORE = /^(read|edit|multiedit|write|apply_patch|bash|.*avvarre_handoff|.*avvarre_memory_store)$/
const AFTER = /^(read|edit|multiedit|write|apply_patch|bash)$/
const NAMES = process.platform === "win32" ? ["avvarre.exe", "avvarre.cmd"] : ["avvarre"]

function locate() {
  const folders = [join(homedir(), ".local", "bin"), ...(process.env.PATH ?? "").split(delimiter).filter(Boolean)]
  return folders.flatMap((folder) => NAMES.map((name) => join(folder, name))).find(existsSync)
}

function parse(printed) {
  try {
    return JSON.parse(printed) ?? {}
  } catch {
    return {} // It had nothing to say.
  }
}

export const Avvarre = async ({ client, directory }) => {
  const program = locate()
  if (!program) return {}
  const shell = program.endsWith(".cmd")
  const options = { shell, timeout: 15_000, windowsHide: true, stdio: ["pipe", "pipe", "ignore"] }
  const command = (hook) => [shell ? `"${program}"` : program, ["hook", hook, "opencode"]]
  const parents = new Map()
  const lastWords = new Map()
  const payload = (input, output) => JSON.stringify({ directory, parent: parents.get(input.sessionID), input, output })

  const call = (hook, input, output) =>
    new Promise((resolve) => {
      let printed = ""
      const child = spawn(...command(hook), options)
      child.on("error", () => resolve("")).on("close", () => resolve(printed))
      child.stdout.on("data", (chunk) => (printed += chunk))
      child.stdin.on("error", () => {}).end(payload(input, output))
    }).then(parse, () => ({}))

  return {
    "chat.message": async (input, output) => {
      const { context } = await call("prompt", input, output)
      if (!context) return
      const { id: messageID, sessionID } = output.message
      const id = `${output.parts.at(-1)?.id ?? `prt_${messageID}`}_avvarre`
      output.parts.push({ id, messageID, sessionID, type: "text", text: context, synthetic: true })
    },
    "tool.execute.before": async (input, output) => {
      if (!BEFORE.test(input.tool)) return
      const { context, refuse } = await call("pre-tool", input, output)
      if (refuse) throw new Error(context)
    },
    "tool.execute.after": async (input, output) => {
      if (!AFTER.test(input.tool) || !output) return
      const { context } = await call("post-tool", input, output)
      if (context) output.output += `\n\n${context}`
    },
    "experimental.session.compacting": async (input, output) => {
      await call("pre-compact", input, output)
    },
    "experimental.text.complete": async (input, output) => {
      lastWords.set(input.sessionID, output.text)
    },
    event: async ({ event }) => {
      const { info, sessionID } = event.properties ?? {}
      if (event.type === "session.created" && info?.parentID) {
        parents.set(info.id, parents.get(info.parentID) ?? info.parentID)
      }
      if (event.type !== "session.idle") return
      // `opencode run` exits without waiting for events, so this call has to block.
      const input = payload({ sessionID }, { text: lastWords.get(sessionID) })
      lastWords.delete(sessionID)
      const { notice } = parse(spawnSync(...command("stop"), { ...options, input }).stdout)
      if (notice) await client.tui.showToast({ body: { message: notice, variant: "warning" } }).catch(() => {})
    },
  }
}
