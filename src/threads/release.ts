/** The package's build puts a hash of its code here, by which a worker file is matched with its library. */
export const RELEASE: string = 'source';
