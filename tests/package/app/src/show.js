// Steps a simulation on two threads, draws it, and writes the outcome into the page.
export async function show({ createSimulation, createView, pour }) {
  const output = document.querySelector('output');
  try {
    const sim = await createSimulation(pour({ balls: 2000 }), { threads: 2 });
    createView(document.querySelector('canvas'), sim, { renderer: '2d' });
    await sim.world.step(20);
    const { threads } = await sim.world.stats();
    output.textContent = JSON.stringify({ mode: sim.mode, threads, hash: await sim.world.hash() });
  } catch ({ code, message }) {
    output.textContent = JSON.stringify({ code, message });
  }
}
