import assert from "node:assert/strict";
import { test } from "node:test";
import { create, fromBinary, type MessageInitShape, toJson } from "@bufbuild/protobuf";
import { RefusalError } from "@cotile/sdk";
import { AckSchema, ClientMessageSchema, EditSchema, LimitsSchema, Refusal_Code } from "@cotile/sdk/messages";
import { StrokeEncoder } from "../../client/typescript/src/bot/terrain_edits.ts";
import { type Answer, Outbox } from "../../client/typescript/src/session/outbox.ts";

/** An edit that carries some text, to tell it by. */
function editWith(version: string) {
  return create(EditSchema, { action: { case: "restore", value: { version } } });
}

/** Each letter is an edit. */
function addAll(outbox: Outbox, letters: Iterable<string>): void {
  for (const letter of letters) outbox.add(editWith(letter));
}

function welcome(outbox: Outbox, epoch: string, through: number, unacknowledgedEdits = 100): Answer[] {
  const limits = create(LimitsSchema, { messageBytes: 100_000, unacknowledgedEdits });
  return outbox.welcome(epoch, create(AckSchema, { through: BigInt(through) }), limits);
}

function acknowledge(
  outbox: Outbox,
  through: number,
  rest: Pick<AckInit, "outcomes" | "forgotten"> = {},
): Answer[] {
  return outbox.acknowledge(create(AckSchema, { ...rest, through: BigInt(through) }));
}

type AckInit = MessageInitShape<typeof AckSchema>;

function nextBatch(outbox: Outbox) {
  const frame = outbox.nextFrame();
  if (!frame) return undefined;
  const { kind } = fromBinary(ClientMessageSchema, frame);
  assert.ok(kind.case === "edits");
  const texts = kind.value.edits.map(({ action }) => (action.case === "restore" ? action.value.version : ""));
  return { first: Number(kind.value.first), confirmed: Number(kind.value.confirmed), texts };
}

/** Such as "3:cd", for the edits c and d with the numbers 3 and 4. */
function next(outbox: Outbox): string {
  const batch = nextBatch(outbox);
  return batch ? `${batch.first}:${batch.texts.join("")}` : "nothing";
}

function sent(letters: string): Outbox {
  const outbox = new Outbox();
  welcome(outbox, "one", 0);
  addAll(outbox, letters);
  outbox.nextFrame();
  return outbox;
}

const ticketsOf = (answers: Answer[]) => answers.map(({ ticket }) => ticket);

test("It sends only between a welcome and a disconnection", () => {
  const outbox = new Outbox();
  addAll(outbox, "ab");
  assert.equal(next(outbox), "nothing");
  welcome(outbox, "one", 0);
  assert.equal(next(outbox), "1:ab");
  outbox.disconnect();
  addAll(outbox, "c");
  assert.equal(next(outbox), "nothing");
});

test("It keeps no more edits in flight than the server allows", () => {
  const outbox = new Outbox();
  welcome(outbox, "one", 0, 3);
  addAll(outbox, "abcdef");
  assert.deepEqual([next(outbox), next(outbox)], ["1:abc", "nothing"]);
  acknowledge(outbox, 2);
  assert.equal(next(outbox), "4:de");
});

test("A large edit travels alone, and one past the server's limit is refused", () => {
  const outbox = sent("");
  addAll(outbox, ["a", "b", "x".repeat(70_000), "c"]);
  assert.deepEqual(
    [1, 2, 3].map(() => nextBatch(outbox)?.texts.length),
    [2, 1, 1],
  );

  const refusal = outbox.add(editWith("x".repeat(100_000)));
  assert.ok(refusal instanceof RefusalError);
  assert.equal(refusal.code, Refusal_Code.TOO_LARGE);
  assert.equal(outbox.unsent.value, 4);
});

test("It resends only what a welcome leaves unanswered", () => {
  const outbox = sent("abcd");
  acknowledge(outbox, 1);
  assert.deepEqual(ticketsOf(welcome(outbox, "one", 2)), [2]);
  assert.deepEqual(nextBatch(outbox), { first: 3, confirmed: 2, texts: ["c", "d"] });
});

test("In a new epoch it numbers on from the server's count, and keeps its tickets", () => {
  const outbox = sent("abcde");
  acknowledge(outbox, 3);
  assert.deepEqual(welcome(outbox, "restored", 2), []);
  assert.equal(next(outbox), "3:de");
  assert.deepEqual(welcome(outbox, "restored from a newer backup", 3), [], "whose 3 was c");
  assert.equal(next(outbox), "4:de");
  assert.deepEqual(ticketsOf(acknowledge(outbox, 5)), [4, 5]);
});

test("It numbers anew for a server that has forgotten it", () => {
  const outbox = sent("abc");
  acknowledge(outbox, 2);
  assert.deepEqual(welcome(outbox, "one", 0), []);
  assert.equal(next(outbox), "1:c");
});

test("It never takes an unsent edit for answered", () => {
  const outbox = sent("");
  addAll(outbox, "ab");
  assert.deepEqual(acknowledge(outbox, 2), []);
  assert.deepEqual(welcome(outbox, "one", 2), []);
  assert.equal(next(outbox), "3:ab");
});

test("Each outcome reaches its own edit, and a forgotten one is said to be", () => {
  const outcomes = [{ number: 3n, refusal: { code: Refusal_Code.LOCKED, message: "Locked." } }];
  const [forgotten, accepted, refused] = acknowledge(sent("abc"), 3, { outcomes, forgotten: 1n });
  assert.match(forgotten?.notice ?? "", /no longer knows/);
  assert.deepEqual([accepted?.notice, accepted?.refusal], ["", undefined]);
  assert.equal(refused?.refusal?.code, Refusal_Code.LOCKED);
});

test("Begin and End do not count as unsent", () => {
  const outbox = sent("a");
  outbox.add(create(EditSchema, { action: { case: "end", value: {} } }));
  assert.equal(outbox.unsent.value, 1);
  outbox.nextFrame();
  acknowledge(outbox, 2);
  assert.equal(outbox.unsent.value, 0);
});

test("Every edit is applied and answered once, whenever the socket breaks or the server crashes", () => {
  for (let seed = 1; seed <= 100; seed++) {
    const outbox = new Outbox();
    const added: string[] = [];
    const applied: string[] = [];
    const answered: number[] = [];
    const wire: NonNullable<ReturnType<typeof nextBatch>>[] = [];
    let committed = 0;

    const add = () => addAll(outbox, [String(added.push(String(added.length + 1)))]);
    const send = () => wire.push(...[nextBatch(outbox) ?? []].flat());
    const arrive = () => {
      const batch = wire.shift();
      if (!batch) return;
      assert.ok(batch.first <= applied.length + 1, "a gap in the numbers");
      applied.push(...batch.texts.slice(applied.length + 1 - batch.first));
    };
    const commit = () => {
      committed = applied.length;
    };
    const answer = () => answered.push(...ticketsOf(acknowledge(outbox, committed)));
    const reconnect = () => {
      wire.length = 0;
      outbox.disconnect();
      answered.push(...ticketsOf(welcome(outbox, "one", committed, 7)));
    };
    const crash = () => {
      applied.length = committed;
      reconnect();
    };

    const steps = [add, add, add, send, send, arrive, arrive, commit, answer, reconnect, crash];
    let random = seed;
    reconnect();
    for (let step = 0; step < 200; step++) {
      random = (random * 48_271) % (2 ** 31 - 1);
      steps[random % steps.length]?.();
    }
    for (const _ of added) for (const step of [send, arrive, commit, answer]) step();

    assert.deepEqual(applied, added, `seed ${seed}`);
    assert.deepEqual(answered, added.map(Number), `seed ${seed}`);
  }
});

test("Another outbox finishes what one has saved, and neither repeats what the server has", () => {
  const outbox = sent("a");
  acknowledge(outbox, 1);
  outbox.disconnect();
  addAll(outbox, "bcd");
  const heir = new Outbox(outbox.save());
  outbox.assumeSent();
  assert.deepEqual(ticketsOf(welcome(heir, "one", 2)), [2]);
  assert.equal(next(heir), "3:cd");
  assert.deepEqual(ticketsOf(welcome(outbox, "one", 4)), [2, 3, 4]);
});

test("Only what was never sent can be withdrawn, and its number is used again", () => {
  const outbox = sent("a");
  outbox.disconnect();
  addAll(outbox, "b");
  assert.equal(outbox.withdraw().length, 1);
  assert.deepEqual(outbox.withdraw(), []);
  addAll(outbox, "c");
  welcome(outbox, "one", 0);
  assert.equal(next(outbox), "1:ac");
});

test("Like dabs are packed, and resent from the first that is unanswered", () => {
  const outbox = new Outbox();
  const strokes = new StrokeEncoder();
  welcome(outbox, "one", 0);
  const cell = { x: 0, y: -7 };
  for (const terrain of ["sand", "grass", "sand", "grass"]) {
    cell.x++; // A bot may use one object for all its strokes.
    outbox.push(strokes.encode("paint", terrain, { cell }), () => {});
  }
  outbox.push(strokes.encode("paint", "grass", { corner: cell }), () => {});
  addAll(outbox, "a");
  outbox.nextFrame();
  welcome(outbox, "one", 1);

  const { kind } = fromBinary(ClientMessageSchema, outbox.nextFrame() ?? assert.fail());
  assert.ok(kind.case === "pack");
  assert.equal(kind.value.edits?.first, 2n);
  assert.deepEqual(
    kind.value.edits?.edits.map((edit) => toJson(EditSchema, edit)),
    [
      { paint: { terrain: "grass", cell: {} } },
      { paint: { terrain: "sand", cell: {} } },
      { paint: { terrain: "grass", corner: {} } },
      { restore: { version: "a" } },
    ],
  );
  assert.deepEqual(kind.value.uses, [0, 2, -7, 1, 3, -7, 0, 4, -7, 2, 4, -7, 3, 0, 0]);
});
