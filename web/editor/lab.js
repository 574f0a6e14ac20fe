export class Lab { refresh() {} resume() {} }
