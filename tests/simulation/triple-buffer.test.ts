import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SlotReader, SlotWriter } from '../../src/simulation/triple-buffer.ts';

test('in any order of turns, the reader gets the latest slot and never the one being written', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 60 }), (turns) => {
      const word = new Int32Array(new SharedArrayBuffer(4));
      const [writer, reader] = [new SlotWriter(word), new SlotReader(word)];
      const slots = [0, 0, 0];
      let written = 0;
      let read = 0;
      for (const writes of turns) {
        if (writes) {
          const filled = writer.slot;
          slots[filled] = ++written;
          writer.publish();
          expect(writer.slot).not.toBe(filled);
        } else {
          expect(reader.take()).toBe(read < written);
          read = slots[reader.slot];
          expect(read).toBe(written);
        }
        expect(writer.slot).not.toBe(reader.slot);
      }
    }),
    { seed: 1 },
  );
});
