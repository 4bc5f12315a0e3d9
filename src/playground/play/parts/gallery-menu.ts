import { h } from '../../ui/dom.ts';
import { exhibit, type SceneName, sceneNames } from '../model/gallery.ts';
import type { Player } from '../model/player.ts';
import { thumbnail } from './thumbnail.ts';

export function galleryMenu(player: Player): HTMLElement {
  const tiles = sceneNames.map((name: SceneName): HTMLElement => {
    const { title, short = title } = exhibit(name);
    const attributes = {
      type: 'button',
      title,
      'data-scene': name,
      onclick: (): Promise<void> => player.openScene(name),
    };
    return h('button', attributes, thumbnail(name), short);
  });
  player.watch((): void => {
    const chosen = player.showsFile ? undefined : player.choices.scene;
    for (const tile of tiles) tile.setAttribute('aria-pressed', String(tile.dataset.scene === chosen));
  });
  return h('div', { class: 'gallery', role: 'group', 'aria-label': 'Gallery' }, ...tiles);
}
