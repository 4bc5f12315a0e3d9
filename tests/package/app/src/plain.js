// The page's query may name where the package is, and a worker file.
import { show } from './show.js';

const query = new URLSearchParams(location.search);
const folder = `${query.get('origin') ?? ''}/node_modules/korokoro/dist`;
const entries = await Promise.all(['index', 'scenes', 'view'].map((name) => import(`${folder}/${name}.js`)));
const korokoro = Object.assign({}, ...entries);
korokoro.setWorkerUrl(query.get('worker'));
show(korokoro);
