// Installs the worker that lets the page open with no signal, and loads the page again after an upgrade.
import { edition } from "../edition.js";
import { outbox } from "./outbox.js";

const workers = navigator.serviceWorker;
// Browsers allow a worker only over HTTPS, or on the machine itself.
const registration = workers ? workers.register("worker.js").catch(() => null) : Promise.resolve(null);
let newest = edition;

export const opensOffline = async () => Boolean(await registration);

// Reloading would lose what is being typed, drawn or photographed, and any photo that could not be kept.
const isIdle = () => !document.querySelector("dialog, form:not(.sign-in), canvas, [data-picking]") && outbox.isAllKept;

// Called with each answer that names the server's edition, and so again and again until the moment is right.
export async function follow(served = newest) {
  newest = served;
  if (newest === edition) return;
  const installed = await registration;
  if (installed && workers.controller) {
    await installed.update().catch(() => null);
    // The old worker would only serve the old page once more.
    if (installed.installing || installed.waiting || !(await caches.has(newest))) return;
  }
  if (isIdle()) location.reload();
}

if (workers) workers.addEventListener("controllerchange", () => follow());
