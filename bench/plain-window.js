// Prints what a script gives in an Electron page that no test driver is attached to. Playwright
// copies every reply for its network log, which costs more than the transfer that is measured.
import { app, BrowserWindow } from 'electron';

const { BENCH_PAGE = '', BENCH_SCRIPT = '' } = process.env;

void app.whenReady().then(async () => {
  const window = new BrowserWindow({ show: false });
  await window.loadURL(BENCH_PAGE);
  console.log('RESULT', JSON.stringify(await window.webContents.executeJavaScript(BENCH_SCRIPT)));
  app.exit();
});
