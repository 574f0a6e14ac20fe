// The same device in JavaScript and in C#: a folder of saves, and verbs that take and give JSON.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client, OfflineGame, Saga, Session } from "match3-engine";

export const fileOf = (folder, key) => join(folder, `${encodeURIComponent(key)}.json`);

export function inJavaScript() {
  const devices = new Map();
  const call = async (folder, verb, json) => {
    if (!devices.has(folder)) devices.set(folder, javaScriptDevice(folder));
    return devices.get(folder)[verb](json);
  };
  return { name: "JavaScript", call, stop() {} };
}

function javaScriptDevice(folder) {
  const store = {
    async update(key, change) {
      const file = fileOf(folder, key);
      const text = change(existsSync(file) ? readFileSync(file, "utf8") : undefined);
      if (text !== undefined) writeFileSync(file, text);
    },
  };
  let keeper, session;
  const begin = (next) => (session = next)?.scene;
  const tell = ({ refusal, ...later }, now) => ({ now, later, refusal: refusal?.code, state: session.state });
  return {
    async open({ server, id, token, online, predict }) {
      const [options, client] = [{ server, store, token, autoSync: false }, new Client(server, { credential: token, attempts: 1 })];
      if (!id) return begin((keeper = await Saga.open(options)).resume());
      if (online) return begin(await Session.online(client, id, { predict }));
      keeper = await (existsSync(fileOf(folder, id)) ? OfflineGame.open(id, options) : OfflineGame.start(await client.game(id), options));
      return begin(Session.offline(keeper));
    },
    pass: (pass) => keeper.addPass(pass),
    levels: () => keeper.refreshLevels(),
    start: async ({ name }) => begin(await keeper.start(name)),
    hints: () => session.legalMoves(),
    async play(move) {
      const { now, later } = session.play(move);
      return tell(await later, now);
    },
    finish: async () => tell(await session.finish()),
    refresh: async () => tell(await session.refresh()),
    sync: () => keeper.sync(),
    acknowledge: () => keeper.acknowledgeDropped(),
    view: () => ({ ...Object.fromEntries(["synced", "dropped", "games", "allowance", "gamesLeft"].map((name) => [name, keeper[name]])), best: keeper.best?.easy }),
  };
}

/** `command` runs Device.cs. */
export function inCSharp(command) {
  const child = spawn("sh", ["-c", command], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    name: "C#",
    async call(folder, verb, json = {}) {
      child.stdin.write(`${folder}\t${verb}\t${JSON.stringify(json)}\n`);
      const { value } = await lines.next();
      assert.ok(value, `C# died on ${verb}`);
      const { code, result } = JSON.parse(value);
      if (code) throw Object.assign(new Error(code), { code });
      return result;
    },
    stop: () => child.stdin.end(),
  };
}
