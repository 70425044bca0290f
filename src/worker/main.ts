import { serve } from './channel/serve';
import { handlers } from './handlers';

serve(handlers);
