/**
 * The pictures that drawings were traced from, so that they can be traced again on another day. They are
 * large, so they lie in IndexedDB, where they take no room from the library. Only the latest are kept.
 */

const [DATABASE, VERSION, STORE] = ["unriddle pictures", 1, "pictures"];
const MOST_PICTURES = 30;

/**
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T | undefined>} Nothing, if the browser refuses.
 */
function transact(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * @param {string} id Ids sort by age.
 * @param {string} picture In Base64.
 * @returns {Promise<boolean>} Whether it is stored.
 */
export async function storePicture(id, picture) {
  const key = await transact((store) => {
    const listing = store.getAllKeys();
    listing.onsuccess = () =>
      listing.result.slice(0, 1 - MOST_PICTURES).forEach((old) => store.delete(old));
    return store.put(picture, id);
  });
  return key !== undefined;
}

/**
 * @param {string} id
 * @returns {Promise<string | undefined>}
 */
export function storedPicture(id) {
  return transact((store) => store.get(id));
}
