// Stands in for the preview's own static/host.js. The frame carries a `FrameHost` of ../preview.ts.

export const { fetchPart, fetchPage, reload, kept, followSaves } = frameElement.host;
