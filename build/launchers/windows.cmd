@echo off
rem The command line, which the app's binary runs as Node would.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Kratos Workbench.exe" "%~dp0..\resources\app\out\main\cli.js" %*
exit /b %errorlevel%
