import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge } from './bridge';

const bridge: DesktopBridge = {
  getToken: () => ipcRenderer.invoke('get-token'),
  chooseFolder: () => ipcRenderer.invoke('choose-folder'),
  nextOpenRequest: () => ipcRenderer.invoke('next-open-request'),
  pathOfFile: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('desktop', bridge);
