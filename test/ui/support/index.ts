export { eventually } from '../../support/eventually';
export { useOwnWindow, workbench } from './hooks';
export { themes, Workbench } from './workbench';
export { Picture, shows } from './picture';
