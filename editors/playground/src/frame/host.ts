// Stands in for the preview's own static/host.js, and asks the playground instead of a server.

import type { FrameHost } from "../preview";

const { host } = frameElement as unknown as { host: FrameHost };

export const { fetchPart, fetchPage, reload, kept, followSaves } = host;
