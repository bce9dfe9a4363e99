/**
 * Combines launchers into one that runs a test file in each at the same time. Tabs of a single browser
 * cannot do that, because a background tab gets no frames.
 */
export function createBrowserPool(name, launchers) {
  const idleLaunchers = [...launchers];
  const launchersBySession = new Map();
  return {
    name,
    type: launchers[0].type,
    concurrency: launchers.length,
    initialize: (...args) => Promise.all(launchers.map((launcher) => launcher.initialize(...args))),
    startSession(id, url) {
      launchersBySession.set(id, idleLaunchers.pop());
      return launchersBySession.get(id).startSession(id, url);
    },
    async stopSession(id) {
      const launcher = launchersBySession.get(id);
      launchersBySession.delete(id);
      try {
        return await launcher.stopSession(id);
      } finally {
        idleLaunchers.push(launcher);
      }
    },
    isActive: (id) => launchersBySession.has(id),
    getBrowserUrl: (id) => launchersBySession.get(id).getBrowserUrl(id),
    getPage: (id) => launchersBySession.get(id).getPage(id),
    stop: () => Promise.all(launchers.map((launcher) => launcher.stop())),
  };
}
