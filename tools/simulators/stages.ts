import { azureDevOpsStage } from './azure-devops/stage';
import { gitHubStage } from './github/stage';
import { gitLabStage } from './gitlab/stage';

export const STAGES = { github: gitHubStage, 'azure-devops': azureDevOpsStage, gitlab: gitLabStage };
