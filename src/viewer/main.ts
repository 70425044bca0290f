// The picture in a webview of VS Code.
import { mountPicture } from './app';
import type { Platform } from './host';

declare function acquireVsCodeApi(): Omit<Platform, 'port'> & {
  postMessage(message: unknown): void;
};

const vscode = acquireVsCodeApi();

const element = document.getElementById('app')!;
const port: Platform['port'] = {
  post: (message) => vscode.postMessage(message),
  listen(receive) {
    const listener = ({ data }: MessageEvent): void => receive(data);
    window.addEventListener('message', listener);
    return () => window.removeEventListener('message', listener);
  },
};

mountPicture(element, {
  port,
  getState: () => vscode.getState(),
  setState: (state) => vscode.setState(state),
});
